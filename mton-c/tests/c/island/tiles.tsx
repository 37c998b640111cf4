<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="4">
 <image source="tiles.png" width="64" height="32"/>
 <tile id="2">
  <properties><property name="solid" type="bool" value="true"/></properties>
  <animation><frame tileid="2" duration="500"/><frame tileid="3" duration="500"/></animation>
 </tile>
 <tile id="4"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="5" type="chest"/>
</tileset>
